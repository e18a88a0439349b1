import pytest

from lime_desktop.ui.widgets import theme
from lime_desktop.ui.write.editor import Editor


@pytest.fixture
def editor(qtbot):
    theme.apply("light")
    qtbot.addWidget(editor := Editor())
    return editor
