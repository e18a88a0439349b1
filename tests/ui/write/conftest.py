import pytest

from lime_desktop.ui.widgets import theme
from lime_desktop.ui.write.editor import Editor


@pytest.fixture
def editor(qtbot):
    theme.apply("light")
    qtbot.addWidget(editor := Editor())
    editor.resize(720, 480)
    editor.pasted.connect(lambda source: editor.insert(source.text()))
    return editor
