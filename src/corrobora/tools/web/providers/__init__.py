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
    names = services.settings.providers
    if names is None:
        names = ("wikipedia", "duckduckgo")
        if services.settings.factcheck_key:
            names += ("factcheck",)
    return [_PROVIDERS[name](services) for name in dict.fromkeys(names)]
