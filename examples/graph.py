"""A store's events and named parties as a graph, for NetworkX or Gephi.

pip install networkx
python examples/graph.py events.db events.graphml
"""

import sys

import networkx as nx

from spacy_eventcoref import EventStore


def build_graph(store: EventStore) -> nx.MultiDiGraph:
    """Return a graph with an edge from each party to each of its events, labelled with its role."""
    graph = nx.MultiDiGraph()
    for event in store.find():
        parties = [party for party in event.parties if party.is_named]
        if not parties or event.type == "statement":
            continue
        facts = {"type": event.type, "status": event.status, "time": event.time}
        # GraphML has no null.
        known = {name: value for name, value in facts.items() if value}
        graph.add_node(event.id, kind="event", label=event.title or event.name, **known)
        for party in parties:
            graph.add_node(party.id, kind="party", label=party.name)
            graph.add_edge(
                party.id, event.id, key=f"{party.id} {party.role} {event.id}", role=party.role
            )
    return graph


if __name__ == "__main__":
    with EventStore(sys.argv[1]) as store:
        graph = build_graph(store)
    nx.write_graphml(graph, sys.argv[2])
    parties = [node for node, kind in graph.nodes(data="kind") if kind == "party"]
    for party in sorted(parties, key=graph.degree, reverse=True)[:10]:
        print(graph.degree(party), graph.nodes[party]["label"])
