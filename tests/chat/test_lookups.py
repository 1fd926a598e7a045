from django.core.management import call_command

from .conftest import PARKING_URL


def test_search_gives_scored_passages_and_names_a_bad_parameter(student, parking):
    found = student.client.get("/api/search", {"q": "visitor parking", "limit": 1, "rerank": "false"}).json()
    [result] = found["results"]
    assert found["mode"] == "hybrid" and result["url"] == PARKING_URL
    assert {"title", "section", "text", "score", "confidence"} <= set(result)
    for query, field in [({}, "q"), ({"q": "\0"}, "q"), ({"q": "a", "limit": 0}, "limit")]:
        response = student.client.get("/api/search", query)
        assert response.status_code == 400 and list(response.json()["errors"]) == [field]


def test_the_agents_tools_are_served_over_http(student, parking):
    assert {"search_corpus", "read_page"} <= {
        t["name"] for t in student.client.get("/api/tools").json()["tools"]
    }
    found = student.post("/api/tools/search_corpus", {"query": "permit\0 cost"}).json()["passages"][0]
    more = student.post("/api/tools/read_page", {"page": found["page"]}).json()["passages"]
    assert "Lot K" in "".join(passage["text"] for passage in more)
    assert list(student.post("/api/tools/read_page", {"page": 10**12}).json()["errors"]) == ["page"]
    assert student.post("/api/tools/unknown", {}).status_code == 404
    assert student.client.get("/api/tools/read_page").status_code == 405
    assert student.client.post("/api/tools/read_page", "{", "application/json").status_code == 400
    assert student.client.post("/api/tools/read_page", {"page": 1}).status_code == 415


def test_the_openapi_schema_is_valid_and_raises_no_warning(capsys):
    call_command("spectacular", "--validate", "--fail-on-warn")
    assert "text/event-stream" in capsys.readouterr().out
