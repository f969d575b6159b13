"""The data as others cite and find it, and a site without it."""

import json
import re
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import frictionless
import pyarrow.parquet as pq
import pytest
import yaml

import upcard
from upcard.publish.build import build
from upcard.publish.citing import AUTHOR
from upcard.publish.config import load_config
from upcard.publish.render.site import Site
from upcard.support.errors import UpcardError
from upcard.support.resources import ROOT

URL = "https://example.org/ann%27s%20club/"
ARROW_TYPES = {"string": "string", "boolean": "bool", "integer": "int", "number": "double"}


def config_with(folder, lines):
    path = folder / "games.toml"
    path.write_text(f'reports = ["five-card"]\n[site]\n{lines}\n[simulation]\nrounds = 10000')
    return load_config(path)


def test_the_data_package_is_valid_and_true_of_the_files(built, database):
    text = (built / "site/data/datapackage.json").read_text(encoding="utf-8")
    assert text == (built / "data/datapackage.json").read_text(encoding="utf-8")
    package = json.loads(text)
    assert frictionless.Package.validate_descriptor(package).flatten(["note"]) == []
    assert {each["name"] for each in package["resources"]} == database.tables
    for resource in package["resources"]:
        stored = pq.read_schema(built / "site/data" / resource["path"])
        for field, column in zip(resource["schema"]["fields"], stored, strict=True):
            assert field["name"] == column.name
            assert ARROW_TYPES[field["type"]] in str(column.type)
    package["resources"][0]["schema"]["primaryKey"] = ["no_such_column"]
    assert not frictionless.Package.validate_descriptor(package).valid


def test_the_archive_holds_the_database(built):
    with zipfile.ZipFile(built / "site/data/upcard.duckdb.zip") as archive:
        assert archive.read("upcard.duckdb") == (built / "upcard.duckdb").read_bytes()


def test_the_citation_is_of_this_version():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    assert (citation["version"], citation["authors"]) == (upcard.__version__, [{"name": AUTHOR}])


def test_a_site_with_an_address_can_be_found(own, tmp_path):
    url = config_with(tmp_path, 'url = "https://example.org/ann\'s club"').url
    site, pages = Site.and_pages(replace(own.config, url=url), own.output / "upcard.duckdb")
    site.write_sitemap(tmp_path)
    for page in (each for each in pages if each.path in ("index", "data")):
        site.write_page(page, tmp_path)
    listed = {each.text for each in ElementTree.parse(tmp_path / "site/sitemap.xml").iter()}
    files = (own.output / "site").rglob("*.html")
    paths = {path.relative_to(own.output / "site").as_posix() for path in files}
    assert {URL + path.removesuffix("index.html") for path in paths} == listed - {None, "\n"}

    page = (tmp_path / "site/zh/data.html").read_text(encoding="utf-8")
    assert f'<link rel="canonical" href="{URL}zh/data.html">' in page
    assert f'hreflang="en" href="{URL}data.html">' in page
    dataset = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])
    assert (dataset["@type"], dataset["name"]) == ("Dataset", own.config.title["zh"])
    assert len(dataset["description"]) >= 50
    offered = {each["contentUrl"].removeprefix(f"{URL}data/") for each in dataset["distribution"]}
    assert offered == {path.name for path in (own.output / "site/data").iterdir()}
    assert not (own.output / "site/sitemap.xml").exists()
    assert 'canonical"' not in (own.output / "site/data.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "url", ["example.org", "javascript:x", "https://a:b@example.org/", "https://example.org/?a"]
)
def test_an_address_that_is_not_a_folders_is_refused(tmp_path, url):
    with pytest.raises(UpcardError, match="address of the site's folder"):
        config_with(tmp_path, f'url = "{url}"')


def test_a_site_may_leave_the_data_out(tmp_path):
    (tmp_path / "games.toml").write_text(
        '[site]\ndata = false\nlanguages = ["en"]\n[grid]\ndecks = ["INF"]\ndealer = ["S17", "H17"]'
    )
    build(load_config(tmp_path / "games.toml"), output := tmp_path / "output")
    assert list((output / "site").rglob("data*")) == []
    assert "data.html" not in (output / "site/index.html").read_text(encoding="utf-8")
    assert (output / "data/games.parquet").is_file()
