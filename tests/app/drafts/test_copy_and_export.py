from dataclasses import replace

import pytest

from lime_desktop.app.drafts import copy_and_export
from lime_desktop.app.drafts.copy_and_export import Output, Piece
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.core.vocabulary import Kind
from lime_desktop.publishing import channel_limits
from support.writer import fails, full_disk

FAMILY, ADDRESS = "👩‍👩‍👧‍👦", f"https://example.com/{'a' * 60}"


@pytest.mark.parametrize(
    ("channel", "text", "counts"),
    [
        ("xiaohongshu", "Claude 4.6发布，AI助手又进化了", {"title": 15, "body": 0}),
        ("xiaohongshu", "# **abc**🍞\n\n**好**吃\n#烘焙#面包", {"title": 4, "body": 10}),
        ("xiaohongshu", "标题：冬天\n正文", {"title": 2, "body": 2}),
        ("wechat", "# 冬天 rye\n\n面包", {"title": 6, "body": 2}),
        ("x", "cafe\u0301 — “rye”…", {"body": 14}),
        ("x", f"面包{FAMILY}👍🏽🇬🇧1️⃣", {"body": 12}),
        ("x", f"{ADDRESS}. a.com, ann@a.com", {"body": 23 + 2 + 23 + 11}),
        ("x", f"[看]({ADDRESS})好", {"body": 2 + 2 + 23 + 1 + 2}),
        ("bluesky", f"{FAMILY}e\u0301面", {"body": 3}),
        ("threads", "面a🍞", {"body": 6}),
        ("mastodon", f"{FAMILY} {ADDRESS}", {"body": 25}),
        ("linkedin", "a🍞\n\nb", {"body": 6}),
        ("email", "Subject: Rye\n\nDear Ann,", {"subject": 3}),
        ("email", "# Rye day\n\nDear Ann,", {"subject": 7}),
        ("email", "Dear Ann,", {}),
    ],
)
def test_each_channel_counts_its_own_way(channel, text, counts):
    assert {
        one.part: one.count for one in copy_and_export.measure(text, [channel])[channel]
    } == counts


def test_a_title_is_over_only_past_its_limit():
    titles = ("面" * 20, "a" * 40, "a" * 41, "面" * 23)
    measured = (copy_and_export.measure(title, ["xiaohongshu"])["xiaohongshu"] for title in titles)
    assert [title.over for title, _ in measured] == [0, 0, 1, 3]


def test_channels_and_formats_are_known_by_any_of_their_names():
    assert channel_limits.known("小红书") == channel_limits.known("XiaoHongShu") == "xiaohongshu"
    assert [*map(Output.named, ("MD", "html", "txt"))] == ["markdown", "rich", "plain"]
    with fails("unknown_channel"):
        channel_limits.known("fax")
    with fails("unknown_output"):
        Output.named("odt")


def test_a_draft_keeps_its_channel_and_passes_it_to_no_other(lime):
    def drafted(kind):
        draft = OpenDraft.new(lime, "personal")
        draft.draft = replace(draft.draft, kind=kind)
        draft.save("Rye")
        return draft

    def way_out(opened):
        draft = OpenDraft.load(lime, opened.draft.id).draft
        channel = copy_and_export.channel_of(draft)
        return channel, copy_and_export.usual_output(draft.kind, channel)

    assert [way_out(drafted(kind))[1] for kind in (None, *Kind)] == [
        *("rich", "plain", "rich", "rich", "rich", "rich", "plain", "xiaohongshu", "wechat")
    ]
    post, note, own = drafted(Kind.POST), drafted(Kind.XIAOHONGSHU), drafted(None)
    assert [way_out(one)[0] for one in (post, note, own)] == ["", "xiaohongshu", ""]
    for draft, channel in ((post, "bluesky"), (note, ""), (own, "wechat")):
        draft.amend(channel=channel)
    assert [way_out(one) for one in (post, note, own, drafted(None))] == [
        *(("bluesky", "plain"), ("", "xiaohongshu"), ("wechat", "wechat"), ("", "rich"))
    ]
    assert way_out(drafted(Kind.POST))[0] == ""


def test_a_save_that_fails_says_why_and_leaves_the_old_file(tmp_path):
    (old := tmp_path / "rye.docx").write_text("Old")
    with fails("disk_full"), full_disk():
        copy_and_export.save(Piece("Rye"), old, Output.WORD)
    with fails("wrong_ending"):
        copy_and_export.save(Piece("Rye"), old, Output.PDF)
    with fails("nothing_to_take_out"):
        copy_and_export.save(Piece(" \n"), old, Output.WORD)
    with fails("target_is_a_folder"):
        copy_and_export.save(Piece("Rye"), tmp_path, Output.PDF)
    with fails("file_failed"):
        copy_and_export.save(Piece("Rye"), old / "rye.md", Output.MARKDOWN)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("rye.docx", "Old")]
