# Prints the routes that Action Dispatch draws from config/routes.rb, each with its controller and action.
require "json"
require "active_support/all"
require "action_dispatch"
require "action_controller"

# Stands in for the application's settings and for the engines that it mounts.
class StandIn < Module
  def call(*) = nil
  def method_missing(*) = self
  def const_missing(*) = self
  def to_ary = nil
  def respond_to_missing?(name, *) = name == :matches?
end

# An engine's gem is not installed.
$LOADED_FEATURES.push("sidekiq/web.rb", "sidekiq/cron/web.rb")

ROUTES = ActionDispatch::Routing::RouteSet.new
ROUTES.draw_paths << Pathname("config/routes")
# The routes that a gem adds are not the application's.
%i[use_doorkeeper use_doorkeeper_openid_connect].each { |name| ActionDispatch::Routing::Mapper.define_method(name) { |*| } }
module Rails
  class Engine; end
  def self.env = StandIn.new
  def self.application = StandIn.new.tap { |app| app.define_singleton_method(:routes) { ROUTES } }
end
def Object.const_missing(*) = StandIn.new.tap { |each| each.define_singleton_method(:routes) { ROUTES } }

load "config/routes.rb"
puts JSON.generate(ROUTES.routes.flat_map { |route|
  path = route.path.spec.to_s.delete_suffix("(.:format)")
  handler = route.defaults.values_at(:controller, :action).compact.join("#")
  (route.verb.presence || "ANY").split("|").map { |verb| [verb, route.path.anchored ? path : "#{path}/*", handler] }
})
