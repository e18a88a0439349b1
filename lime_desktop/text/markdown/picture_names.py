"""The addresses by which a draft refers to its pictures. They name rows of the vault, never files.

They look like paths, so that saved Markdown works once the pictures are put beside it.
"""

import hashlib
import re

PICTURE_NAME = re.compile(r"pictures/[0-9a-f]{12}\.(?:png|jpg|gif)")


def name_for(content: bytes) -> str:
    ending = {b"\x89PNG": "png", b"GIF8": "gif"}.get(content[:4], "jpg")
    return f"pictures/{hashlib.sha256(content).hexdigest()[:12]}.{ending}"


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(PICTURE_NAME.findall(text)))
