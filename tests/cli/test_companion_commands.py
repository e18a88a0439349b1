def test_hatching_muting_and_speaking_to_it(lime):
    egg = lime("companion", "hatch")
    assert (egg["soul"], bool(egg["offered"]["name"])) == (None, True)
    assert lime("companion", "hatch", "--yes", "--name", "Pip")["soul"]["name"] == "Pip"
    answered = lime("write", "@Pip who are you?")
    assert ("Pip" in answered["companion"], answered["id"]) == (True, None)
    assert lime("companion", "mute")["muted"]
    again = lime("companion", "rehatch", "--yes")
    assert (again["bones"], again["muted"]) == (egg["bones"], True)
    assert again["soul"]["name"] != "Pip"
