"""Puts nodes and values in the words by which a person would recognize them in a report."""

from artsdata_assets.model.graph import Graph, Link, Node, Text


def label_of(node: Node) -> str:
    return ", ".join(filter(None, (node.text("name"), node.text("startDate")))) or node.id


def described(graph: Graph, values: list[Text | Link]) -> str:
    """Returns values in one line, with what each node says in place of its id."""

    def words(value: Text | Link) -> str:
        if isinstance(value, Text):
            return value.text
        node = graph.get(value.iri)
        telling = ("name", "streetAddress", "price", "contentUrl", "url")
        return (node and ", ".join(filter(None, map(node.text, telling[: 2 if node.family else None])))) or value.iri

    return "; ".join(map(words, values))
