<?php
// Prints the routes that Laravel's router holds after it has loaded the given files.
// Usage: laravel.php PREFIX:FILE...
// With FORTIFY, the folder of that package, also its routes under the application's settings.
use Illuminate\Support\Facades\{Facade, Route};

require 'Illuminate/autoload.php';
// Any class of the application stands for a controller that can be invoked.
spl_autoload_register(function ($class) {
    // Debian's PHP knows no types of constants.
    $file = 'app/' . strtr(substr($class, 4), '\\', '/') . '.php';
    if (str_starts_with($class, 'App\\Helpers')) return eval('?>' . preg_replace('/const \w+ (?=\w+ =)/', 'const ', file_get_contents($file)));
    $at = strrpos($class, '\\');
    if ($at) eval('namespace ' . substr($class, 0, $at) . '; class ' . substr($class, $at + 1) . ' { function __invoke() {} static function __callStatic($name, $given) { return true; } }');
});
eval('namespace Safe; function define(...$given) { \define(...$given); }');
$app = new Illuminate\Foundation\Application(getcwd());
$app['config'] = new Illuminate\Config\Repository();
Facade::setFacadeApplication($app);
class_alias(Route::class, 'Route');

if ($fortify = getenv('FORTIFY')) {
    require "$fortify/src/Features.php";
    require "$fortify/src/RoutePath.php";
    config(['fortify' => require 'config/fortify.php']);
    Route::group(['prefix' => config('fortify.prefix')], "$fortify/routes/routes.php");
}
foreach (array_slice($argv, 1) as $argument) {
    [$prefix, $file] = explode(':', $argument);
    Route::group(['prefix' => $prefix], $file);
}
$routes = [];
foreach (Route::getRoutes() as $route) {
    $methods = count($route->methods()) > 5 ? ['ANY'] : array_diff($route->methods(), ['HEAD']);
    foreach ($methods as $method) $routes[] = [$method, $route->isFallback ? '/*' : '/' . $route->uri()];
}
echo json_encode($routes);
