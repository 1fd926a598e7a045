def test_it_serves_and_embeds(install, tmp_path):
    (tmp_path / "a.md").write_text("# Parking\n\nA permit costs $12.")
    site = install()
    with site.serve() as server:
        site.run("ingest", tmp_path / "a.md")
        server.wait_until_idle()
        assert server.call("/api/health")["documents"] == 1


def test_search(add_page):
    from corpus.search import search

    add_page("# Parking\n\nA permit costs $12.")
    assert search("permit cost").mode == "hybrid+rerank"
