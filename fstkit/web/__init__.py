"""Two local pages: the workbench (`server`, `app`, `session`) and the glossing desk (`desk_server`, `desk_api`).

`hosting` has the guards and the listening that they share, and `static/common` their look and shared parts.
"""
