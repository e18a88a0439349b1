import json


def test_following_a_fact_through_time_and_looking_after_the_lattice(lime, tmp_path):
    rows = [("I live in Leeds.", "2020"), ("I moved to York.", "2022"), ("I live in Bath.", "2024")]
    (notes := tmp_path / "notes.jsonl").write_text(
        "\n".join(json.dumps({"text": text, "at": f"{year}-06-01"}) for text, year in rows)
    )
    lime("import", notes, "--as", "note")
    (then,) = lime("search", "where do I live", "--as-of", "2021-01-01", "--kind", "fact")
    assert (then["text"], then["memory"]["superseded_by"]) == ("I live in Leeds.", None)

    (card,) = lime("inbox", "list")
    assert (card["kind"], [e["before"] for e in card["evidence"]]) == (
        "conflict",
        [text for text, _ in rows[1:]],
    )
    lime("inbox", "accept", card["id"])
    assert lime("rebuild", status=2)["error"]["code"] == "needs_yes"
    assert "statements 3" in lime.said
    assert lime("rebuild", "--yes")["keeps"]["rulings"] == 1
    versions = lime("history", then["id"])
    assert [v["until"] and v["until"][:4] for v in versions] == ["2022", "2024", None]
    assert lime("related", then["id"])[0]["edge"] == "supersedes"
    assert [month["month"] for month in lime("timeline", "--since", "2021-01-01")] == [
        "2024-06",
        "2022-06",
    ]

    assert lime("consolidate")["cells"] == 3
    assert lime("lattice", "census")["natures"]["fact"] == 3
    assert lime("lattice", "export", tmp_path / "out.jsonl") == {"cells": 3}
    assert lime("lattice", "tune", "nonsense", status=2)["error"]["code"] == "no_such_symptom"
    status = lime("doctor")["status"]
    assert (status["index"], [f["code"] for f in status["fallbacks"]]) == (
        "words",
        ["no_writer", "no_embedder"],
    )
