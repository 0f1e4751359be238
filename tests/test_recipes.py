"""The programs in examples/, and the store's benchmarks on a small scale."""

import runpy
import sys
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
from conftest import NEWS, ROOT
from fastapi.testclient import TestClient

EXAMPLES = ROOT / "examples"


def test_the_service_answers_readers_while_documents_arrive(
    tmp_path, monkeypatch, news, eventcoref
):
    monkeypatch.setenv("EVENTS_DB", str(tmp_path / "events.db"))
    app = runpy.run_path(str(EXAMPLES / "service.py"))["create_app"]()
    with TestClient(app) as client, ThreadPoolExecutor(6) as pool:
        calls = []
        for name, text in news.items():
            document = {"id": name, "text": text, "url": f"https://example.com/{name}"}
            calls.append(pool.submit(client.post, "/documents", json=document))
            calls += [pool.submit(client.get, path) for path in ("/events", "/changes")]
        assert {call.result().status_code for call in calls} == {200}
        (first,), (second,) = (
            client.get("/events", params={"word": word, "limit": 1}).json()
            for word in ("acquire", "earthquake")
        )
        mention = first["mentions"][0]
        assert mention["meta"] == {"url": f"https://example.com/{mention['doc_id']}"}
        story = calls[0].result().json()["story"]
        assert next(iter(news)) in client.get(f"/stories/{story}").json()["documents"]
        ids = {"kept": first["id"], "other": second["id"]}
        assert [client.post("/merges", params=ids).status_code for _ in range(2)] == [200, 422]
        assert client.post("/documents", json={"text": "A fire.", "date": "?"}).status_code == 422
        assert client.get("/stories/s0").status_code == 404


def test_the_graph_joins_parties_through_their_events(tmp_path, monkeypatch, eventcoref):
    store, output = tmp_path / "events.db", tmp_path / "events.graphml"
    eventcoref("stream", NEWS, "--store", store)
    monkeypatch.setattr(sys, "argv", ["graph.py", str(store), str(output)])
    runpy.run_path(str(EXAMPLES / "graph.py"), run_name="__main__")
    graph = nx.read_graphml(output)
    deals = [node for node, kind in graph.nodes(data="type") if kind == "acquisition"]
    roles = {
        (role, graph.nodes[party]["label"].split()[0])
        for party, _, role in graph.in_edges(deals, data="role")
    }
    assert ("buyer", "Norvale") in roles and "Quillon" in {name for _, name in roles}


def test_the_benchmarks_of_the_store_run(monkeypatch, capsys):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    runpy.run_module("store_queries")["main"](small=100, large=500)
    runpy.run_module("store_kills")["main"](kills=10, seconds=0.2)
    out = capsys.readouterr().out
    assert "ms for 50" in out and "lost documents: 0" in out
