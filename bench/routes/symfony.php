<?php
// Prints the routes that Symfony's router loads from config/routes.yaml and the controllers that it names.
use Symfony\Component\Config\{FileLocator, Loader\LoaderResolver};
use Symfony\Component\Routing\Loader\{AnnotationClassLoader, AnnotationDirectoryLoader, AnnotationFileLoader, YamlFileLoader};

foreach (['Routing', 'Config', 'Yaml'] as $part) require "Symfony/Component/$part/autoload.php";
// Debian's release knows the attribute and its loader by their older names.
eval('namespace Symfony\Component\Routing\Attribute; #[\Attribute(\Attribute::TARGET_ALL | \Attribute::IS_REPEATABLE)] class Route extends \Symfony\Component\Routing\Annotation\Route {}');
eval('namespace Symfony\Component\Routing\Requirement; class Requirement { const POSITIVE_INT = "\d+", ASCII_SLUG = "[\w-]+"; }');
spl_autoload_register(function ($class) {
    $file = 'src/' . strtr(substr($class, 4), '\\', '/') . '.php';
    if (str_starts_with($class, 'App\\')) return require $file;
    $at = strrpos($class, '\\');
    eval('namespace ' . substr($class, 0, $at) . (str_ends_with($class, 'Trait') ? '; trait ' : (str_ends_with($class, 'Interface') ? '; interface ' : '; class ')) . substr($class, $at + 1) . ' {}');
});
file_put_contents('src/Kernel.php', '<?php namespace App; class Kernel {}');
$settings = Symfony\Component\Yaml\Yaml::parseFile('config/routes.yaml');
foreach ($settings as &$entry) {
    if (!isset($entry['resource'])) continue;
    $isPath = is_string($entry['resource']) && str_starts_with($entry['resource'], '.');
    $entry = ['resource' => $isPath ? $entry['resource'] : '../src/Controller/', 'type' => 'annotation'] + $entry;
}
file_put_contents('config/routes.yaml', Symfony\Component\Yaml\Yaml::dump($settings));

$classes = new class extends AnnotationClassLoader {
    protected function configureRoute($route, $class, $method, $annotation) {}
};
$locator = new FileLocator(getcwd() . '/config');
$yaml = new YamlFileLoader($locator);
new LoaderResolver([$yaml, new AnnotationDirectoryLoader($locator, $classes), new AnnotationFileLoader($locator, $classes)]);
$routes = [];
foreach ($yaml->load('routes.yaml') as $route) {
    foreach ($route->getMethods() ?: ['ANY'] as $method) $routes[] = [$method, $route->getPath()];
}
echo json_encode($routes);
