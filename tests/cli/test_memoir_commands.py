"""A memoir is asked about and answered from the command line."""


def test_a_question_is_asked_and_its_answer_filed(lime):
    story = lime("story", "add", "我在棉纺厂上班，车间里吵得很。")["story_id"]
    asked = lime("story", "ask", story)
    assert (set(asked), asked["story_id"]) == ({"text", "story_id"}, story)
    assert "哪一年" in asked["text"]
    assert lime("story", "answer", "七二年。")["story_id"] == story
