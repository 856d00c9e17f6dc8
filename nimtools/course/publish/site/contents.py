"""The site's lessons in groups, as the front page and the sidebar show them.

The first lesson is the guide. Each of its sections that lists other lessons makes a group of them.
"""

from typing import Any

Groups = dict[str, list[dict[str, Any]]]  # under each heading, the cards of its lessons


def grouped(notes: dict[str, Any]) -> Groups:
    """From the notes on a folder's lessons. The guide comes first, and those that it does not list come last.

    What the guide says of a lesson replaces what the lesson's own card says.
    """
    unlisted = {name: _card(name, note) for name, note in notes.items()}
    guide = next(iter(unlisted.values()))
    groups: Groups = {}
    for listing in guide["listings"]:
        if listing["name"] in unlisted:
            card = unlisted.pop(listing["name"])
            card["summary"] = listing["summary"] or card["summary"]
            card["facts"] = listing["facts"]
            groups.setdefault(listing["heading"] or "Lessons", []).append(card)
    if groups and guide["name"] in unlisted:
        first_group, *_ = groups.values()
        first_group.insert(0, unlisted.pop(guide["name"]))
    if unlisted:
        groups.setdefault("Also here" if groups else "Lessons", []).extend(unlisted.values())
    return groups


def _card(name: str, note: dict[str, Any]) -> dict[str, Any]:
    blank = {"summary": "", "facts": [], "minutes": 0, "picture": None, "listings": []}
    card = note.get("card", {})  # a page from an earlier release has none
    return {**blank, **card, "name": name, "title": note["title"], "exercises": note["exercises"]}
