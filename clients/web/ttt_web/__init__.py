"""The web page: static files, which the service serves."""
