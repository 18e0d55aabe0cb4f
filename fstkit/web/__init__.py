"""The workbench as one local page: `server` listens, `app` is the JSON API, and `session` rebuilds on every save."""
