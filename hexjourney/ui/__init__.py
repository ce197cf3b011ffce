"""Windows and widgets."""

import builtins

import PySide6  # noqa: F401

# To offer `from __feature__ import`, PySide hooks every import and reads the module's source. The app uses no such
# feature, and the hook would take a tenth of each launch.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
