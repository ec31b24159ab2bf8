"""The use cases. Each is a function of a `Sitting`, which `Service.run` wraps in one transaction."""
