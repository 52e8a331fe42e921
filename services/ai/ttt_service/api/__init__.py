"""The routes: thin handlers over the engine and storage."""
