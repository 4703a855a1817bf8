"""The search providers. A new one needs a module, a line here and its name in the settings."""

from collections.abc import Callable

from corrobora.settings.web import ProviderName
from corrobora.tools.web.providers.brave import Brave
from corrobora.tools.web.providers.duckduckgo import DuckDuckGo
from corrobora.tools.web.providers.factcheck import FactCheck
from corrobora.tools.web.providers.protocol import Provider
from corrobora.tools.web.providers.searxng import SearXNG
from corrobora.tools.web.providers.serper import Serper
from corrobora.tools.web.providers.wikipedia import Wikipedia
from corrobora.tools.web.services import Services

_PROVIDERS: dict[ProviderName, Callable[[Services], Provider]] = {
    "wikipedia": Wikipedia,
    "duckduckgo": DuckDuckGo,
    "factcheck": FactCheck,
    "searxng": SearXNG,
    "brave": Brave,
    "serper": Serper,
}


def configured_providers(services: Services) -> list[Provider]:
    settings = services.settings
    default: list[ProviderName] = ["wikipedia", "duckduckgo"]
    if settings.factcheck_key:
        default.append("factcheck")
    names = default if settings.providers is None else settings.providers
    return [_PROVIDERS[name](services) for name in dict.fromkeys(names)]
