"""The only package that starts processes: confinement, resource limits, forking and cleanup."""
