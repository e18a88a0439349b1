"""A memoir is narrated, asked about and answered from the command line."""


def test_a_question_is_asked_answered_and_declined(lime):
    assert lime("story", "ask")["story_id"] is None
    assert lime("story", "narrator", "妈妈", "--born", "1954") == {"name": "妈妈", "born": 1954}
    story = lime("story", "add", "我在棉纺厂上班，车间里吵得很。")["story_id"]
    asked = lime("story", "ask", story)
    assert (set(asked), asked["story_id"]) == ({"text", "story_id"}, story)
    assert "哪一年" in asked["text"]
    assert lime("story", "answer", "我十八岁那年。")["story_id"] == story
    assert lime("story", "chapters")[0]["years"] == {story: 1972}
    assert lime("story", "answer", "还有", status=1)["error"]["code"] == "no_open_question"
    lime("story", "ask", story)
    assert lime("story", "answer", "--decline")["declined"]
    assert lime("story", "ask", story, status=1)["error"]["code"] == "story_closed"
