# Prints the routes that Django, Flask or FastAPI holds after an application has declared them.
# Usage: python.py FRAMEWORK ENTRY OWN, where OWN matches the modules to run. All other packages are stand-ins.
import importlib, importlib.machinery, json, os, re, sys, types

framework, entry, own = sys.argv[1:]


class Anything(type):
    def __getattr__(cls, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn

    def __call__(cls, *args, **named):
        if cls is not StandIn:
            return cls
        is_decorator = len(args) == 1 and isinstance(args[0], types.FunctionType)
        return args[0] if is_decorator else cls

    def __getitem__(cls, key): return cls
    def __fspath__(cls): return "."
    def __setitem__(cls, key, value): pass
    def __iter__(cls): return iter(())
    def __or__(cls, other): return cls
    def __ror__(cls, other): return cls
    def __truediv__(cls, other): return cls
    def __add__(cls, other): return cls


class StandIn(metaclass=Anything):
    pass


class Module(types.ModuleType):
    """A package may give a function the name of one of its modules."""

    def __call__(self, *args, **named): return StandIn(*args, **named)


class Finder:
    def find_spec(self, name, path, target=None):
        top = name.split(".")[0]
        is_real = re.fullmatch(own, name) or top in sys.stdlib_module_names or top in LOADED
        # A package that is not run still leads to those of its modules that are.
        folder = name.replace(".", "/")
        if not is_real and os.path.isdir(folder):
            spec = importlib.machinery.ModuleSpec(name, self, is_package=True)
            spec.submodule_search_locations.append(folder)
            return spec
        return None if is_real else importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec): return Module(spec.name)

    def exec_module(self, module):
        def member(name):
            inner = f"{module.__name__}.{name}"
            is_run = re.fullmatch(own, inner) and os.path.exists(inner.replace(".", "/") + ".py")
            return importlib.import_module(inner) if is_run else getattr(StandIn, name)

        module.__getattr__ = member


def load():
    global LOADED
    LOADED = {name.split(".")[0] for name in sys.modules}
    sys.path.insert(0, ".")
    sys.meta_path.insert(0, Finder())
    return importlib.import_module(entry)


def of_django():
    import django
    from django.conf import settings

    settings.configure(SECRET_KEY="x", SITE_ROOT="http://localhost:8000", STATIC_URL="/static/", INSTALLED_APPS=["django.contrib.admin", "django.contrib.contenttypes", "django.contrib.auth"])
    django.setup()
    text = lambda each: str(each.pattern).removeprefix("^").removesuffix("$")
    # A regular expression with no end takes every path that starts so.
    rest = lambda each: "" if re.search(r"(\$|\\Z)$", each.pattern.regex.pattern) else "*"

    def walk(patterns, prefix):
        for each in patterns:
            if getattr(each, "app_name", None) == "admin":
                yield "ANY", prefix + text(each) + "*"
            elif hasattr(each, "url_patterns"):
                yield from walk(each.url_patterns, prefix + text(each))
            else:
                yield "ANY", prefix + text(each) + rest(each)

    return walk(load().urlpatterns, "/")


def of_flask():
    import flask

    module = load()
    if entry.endswith("main"):
        app = flask.Flask("__main__")
        module.create_app, module.sys = lambda: app, StandIn
        importlib.import_module("importlib.metadata").metadata = StandIn
        module.main()
    else:
        app = module.create_app(type("Config", (), {"TESTING": True, "ELASTICSEARCH_URL": None, "REDIS_URL": ""}))
    rules = app.url_map.iter_rules()
    return [(method, rule.rule) for rule in rules if rule.endpoint != "static" for method in rule.methods - {"HEAD", "OPTIONS"}]


def of_fastapi():
    import fastapi

    # The models are stand-ins, so a route must not look into its handler's signature.
    made = fastapi.routing.APIRoute.__init__
    fastapi.routing.APIRoute.__init__ = lambda self, path, endpoint, methods=None, **rest: made(self, path, lambda: None, methods=methods)
    fastapi.FastAPI.setup = fastapi.FastAPI.add_middleware = fastapi.FastAPI.frontend = lambda *args, **named: None
    sys.modules["pydantic"] = types.ModuleType("pydantic")
    sys.modules["pydantic"].__getattr__ = lambda name: getattr(StandIn, name)
    # As pydantic-settings would, the settings take their values from the project's .env.
    values = dict(re.findall(r"(?m)^(\w+)=(.*)$", open("../.env").read() if os.path.exists("../.env") else ""))
    sys.modules["pydantic_settings"] = types.ModuleType("pydantic_settings")
    sys.modules["pydantic_settings"].SettingsConfigDict = dict
    sys.modules["pydantic_settings"].BaseSettings = type("Settings", (), {"__init__": lambda self: vars(self).update(values)})
    routes = [each for each in load().app.routes if isinstance(each, fastapi.routing.APIRoute)]
    return [(method, route.path) for route in routes for method in route.methods]


print(json.dumps(list(globals()["of_" + framework]())))
