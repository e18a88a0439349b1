from lime_desktop.app.drafts.proofing import Proofreader
from lime_desktop.app.library import library
from lime_desktop.app.vault import spaces
from lime_desktop.vault import meta
from support.writer import save


def doubted(proofreader, line, space="personal"):
    return [slip.words for slip in proofreader.read(space, [line]).slips[0]]


def test_only_the_writer_s_own_pieces_teach_a_word_and_only_as_they_spell_it(lime):
    save(lime, "In the beginning we had one Banneton’s worth.", "mine")
    save(lime, "An autolyse helps.", "reference")
    save(lime, "Try a levain.", "ai")
    line = "The begining: a banneton, an autolyse and a levain."
    assert doubted(Proofreader(lime), line) == ["begining", "autolyse", "levain"]


def test_promise_5_a_word_is_known_only_in_the_space_that_has_it(lime):
    client, proofreader = spaces.add(lime, "Mill"), Proofreader(lime)
    save(lime, "We sell a banneton.", "mine", client.id)
    save(lime, "I keep a levain.", "mine")
    assert doubted(proofreader, "a banneton of levain") == ["banneton"]
    assert doubted(proofreader, "a banneton of levain", client.id) == ["levain"]


def test_promise_4_a_word_goes_with_the_piece_that_taught_it(lime):
    piece, proofreader = save(lime, "I keep a levain in a banneton.", "mine"), Proofreader(lime)
    line = "a banneton of levain"
    library.flag(lime, piece.id, "disabled", True)
    assert doubted(proofreader, line) == ["banneton", "levain"]
    piece = library.flag(lime, piece.id, "disabled", False)
    assert doubted(proofreader, line) == []
    library.edit(lime, piece, "I keep a levain.")
    assert doubted(proofreader, line) == ["banneton"]
    library.forget(lime, piece.id)
    assert doubted(proofreader, line) == ["banneton", "levain"]


def test_words_that_an_earlier_release_added_still_count(lime):
    with lime.vault.write() as db:
        meta.put(db, meta.OWN_WORDS, "banneton levain")
    assert doubted(Proofreader(lime), "the levain’s banneton, autolyse") == ["autolyse"]


def test_grammar_is_checked_in_a_worker_and_taste_is_not(lime):
    line = "🍞 It was a awful night, for bread, milk and `a apple`. Very good -- and damn cold."
    (slip,) = Proofreader(lime).read("personal", [line]).slips[0]
    assert (line[slice(*slip.span)], slip.corrections) == ("a", ("an",))
    assert lime.grammar.pid
