from contextlib import closing

from PIL import Image

from lime_desktop.app.drafts import drafts
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts import outcomes
from support.provider import Turn
from support.writer import add_provider, write


def test_a_draft_is_exported_and_counted(lime, places, keychain, server, tmp_path):
    keychain.present, server.usual = False, Turn(f"{'面' * 21}\n\n**很重要。**然后🍞 #烘焙")
    with closing(VaultAccess(places, keychain).open("correct horse")) as running:
        add_provider(running, server)
        write(running, "面包", kind=Kind.XIAOHONGSHU)
        draft = drafts.recent(running, "personal")[0].id
        copied = lime("draft", "export", draft)
        with running.vault.read() as db:
            assert [fate.kept for fate in outcomes.results(db, "personal")] == [True]
    assert (copied["format"], copied["text"][23:]) == ("xiaohongshu", "很重要。然后🍞 #烘焙")
    look = ("--theme", "夜读", "--accent", "FA0", "--remember")
    article = lime("draft", "export", draft, "--as", "wechat", *look)
    assert 'color:#ffaa00">很重要。</strong>然后' in article["html"]
    assert article["title"] == "面" * 21
    assert article["title"] in lime.said
    cover, _ = lime("draft", "export", draft, "--as", "cards", "--to", tmp_path / "cards")["files"]
    assert Image.open(cover).getpixel((5, 5)) == (255, 170, 0)
    saved = lime("draft", "export", draft, "--to", file := tmp_path / "面包.PDF")
    assert (saved["file"], saved["missing"], file.read_bytes()[:4]) == (str(file), "🍞", b"%PDF")
    (counted,) = lime("draft", "length", draft)
    assert counted["parts"][0] == {"part": "title", "count": 21, "limit": 20, "over": 1}
    assert counted["fits"] is False
    assert lime("draft", "length", draft, "--channel", "X")[0]["fits"] is True
    assert lime("draft", "export", draft, "--as", "docx", status=2)["error"]["code"] == "usage"
