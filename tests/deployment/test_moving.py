from tests.scraper.site import pdf


def test_a_backup_moves_the_embedded_database_to_an_external_one_under_running_servers(
    site, install, tmp_path
):
    content, backup = pdf("The observatory opens to students on clear Tuesday nights."), tmp_path / "backup"
    (tmp_path / "stars.pdf").write_bytes(content)
    embedded = install()
    embedded.shell(
        "from django.core.management import call_command as run\n"
        f"run('ingest', {str(tmp_path / 'stars.pdf')!r}); run('backup', {str(backup)!r})"
    )
    assert "Restored 1 document" in site.installation("operator").run("restore", backup, "--force").stdout
    site.settle()
    (hit,) = site.web1.get("/api/search", params={"q": "observatory"}).json()["results"]
    assert site.web1.get(hit["url"]).content == content
