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
end

ROUTES = ActionDispatch::Routing::RouteSet.new
module Rails
  class Engine; end
  def self.env = StandIn.new
  def self.application = StandIn.new.tap { |app| app.define_singleton_method(:routes) { ROUTES } }
end
def Object.const_missing(*) = StandIn.new

load "config/routes.rb"
puts JSON.generate(ROUTES.routes.flat_map { |route|
  path = route.path.spec.to_s.delete_suffix("(.:format)")
  handler = route.defaults.values_at(:controller, :action).compact.join("#")
  (route.verb.presence || "ANY").split("|").map { |verb| [verb, route.path.anchored ? path : "#{path}/*", handler] }
})
