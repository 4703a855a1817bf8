import shutil
import ssl
import subprocess
from ipaddress import IPv6Address, ip_address

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.web import FakeWeb, redirect

from corrobora.errors import InputError
from corrobora.tools.web import Query
from corrobora.tools.web.guard import is_public

TEXT = "The Orla dam opened in 2014."
NOT_PUBLIC = (
    "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 255.255.255.255 "
    "192.0.0.100 198.18.0.1 :: ::1 fe80::1 fd00::1 ff02::1 ::10.0.0.1 2001:db8::1 2001::1 64:ff9b:1::1"
)


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_addresses_that_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2a00:1450::1", "64:ff9b::5db8:d822"])
def test_public_addresses(address):
    assert is_public(ip_address(address))


@settings(derandomize=True, deadline=None)
@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8"))
def test_an_address_inside_an_ipv6_one_is_judged_as_itself(address):
    six_to_four = IPv6Address(0x2002 << 112 | int(address) << 80)
    for wrapped in (IPv6Address(f"::ffff:{address}"), IPv6Address(f"64:ff9b::{address}"), six_to_four):
        assert is_public(wrapped) == is_public(address)


@pytest.fixture
def intranet():
    """A second server, which the settings do not allow."""
    with FakeWeb() as server:
        server.add_page("/dam", TEXT)
        yield server


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "harmless.example"])
def test_a_link_never_reaches_a_private_address(open_web, intranet, host):
    findings = open_web().read_links([intranet.url("/dam").replace("127.0.0.1", host)])
    assert "private address" in findings.notes[0]
    assert (findings.documents, intranet.requests()) == ([], [])


@pytest.mark.parametrize("path", ["/page", "/robots.txt"])
def test_nor_does_a_redirect(fake, open_web, intranet, path):
    fake.serve(path, redirect(intranet.url("/dam")))
    assert "private address" in open_web().read_links([fake.url("/page")]).notes[0]
    assert not intranet.requests()


def test_nor_does_a_search_hit_while_the_configured_endpoint_is_exempt(fake, open_web):
    fake.add_page("/dam", TEXT)
    findings = open_web(private_hosts=[]).search(Query(TEXT, ("Orla",)))
    assert "private address" in findings.notes[0]
    assert fake.queries("wikipedia") == ["Orla"]
    assert not fake.paths()


def test_a_typed_url_opens_its_own_host_and_port_for_that_reading_only(fake, open_web, intranet):
    web = open_web(private_hosts=[])
    assert TEXT in web.read_article(intranet.serve("/old", redirect("/dam"))).text
    seen = len(intranet.requests())
    assert "private address" in web.read_links([intranet.url("/dam")]).notes[0]
    with pytest.raises(InputError, match="private address"):
        web.read_article(fake.serve("/away", redirect(intranet.url("/dam"))))
    assert len(intranet.requests()) == seen


def test_an_allowed_host_is_read_and_is_not_served_from_the_cache_once_disallowed(open_web, intranet):
    assert open_web(private_hosts=["127.0.0.1"]).read_links([intranet.url("/dam")]).documents
    assert not open_web().read_links([intranet.url("/dam")]).documents


def test_a_proxy_in_the_environment_does_not_carry_links_past_the_guard(
    fake, open_web, intranet, monkeypatch
):
    monkeypatch.setenv("http_proxy", fake.url(""))
    assert "private address" in open_web().read_links([intranet.url("/dam")]).notes[0]
    assert not fake.requests()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_certificate_is_checked_against_the_name_although_we_connect_by_address(
    open_web, tmp_path, monkeypatch
):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=news.example"
    subprocess.run([*make.split(), "-addext", "subjectAltName=DNS:news.example"], cwd=tmp_path, check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    names = ["news.example", "other.example"]
    with FakeWeb(tls) as site:
        urls = [site.add_page("/dam", TEXT).replace("127.0.0.1", name) for name in names]
        findings = open_web(private_hosts=names).read_links(urls)
    assert [document.url for document in findings.documents] == urls[:1]
    assert "certificate" in findings.notes[0]
