"""Settings, from arguments, the environment and a TOML file."""

from corrobora.settings.general import Settings, load_settings
from corrobora.settings.models import ModelSettings
from corrobora.settings.web import WebSettings

__all__ = ["ModelSettings", "Settings", "WebSettings", "load_settings"]
