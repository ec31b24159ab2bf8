"""The process: command line, settings, client, service, store and cards."""
