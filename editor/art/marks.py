"""The HUD's marks in data/ui/marks. Each has its own shape, so none relies on colour."""

from PIL import Image

from icons_shared import painted
from palette import DATA
from sprite import WHITE, Sprite, save

# Drawn two pixels short each way, to leave room for the outline.
COLOURED = {
    "health": """
        .rr...rr. rPpr.rrrR rprrrrrrR rrrrrrrrR rrrrrrrRR .rrrrrRR. ..rrrRR.. ...rRR... ....R....
    """,
    "food": """
        ....OOOT. ...OYYOTt ...OYOOTt ...OOOTTt ...TOTTtt ...hTttt. hhhg..... hhg...... .gg......
    """,
    "water": """
        ....W.... ....W.... ...Www... ..Wwwwv.. .W5wwwwv. .W5wwwwv. .Wwwwwvv. ..wwwvv.. ...vvv...
    """,
    "warmth": """
        ....O.... ...OO.... ...OOr..r O..OYOr.r OO.OYOrOr OOOYyYOOr OOYyyyYOr .OYyyyYr. ..rYYYr..
    """,
    "rest": """
        5555555.. 4444554.. ...554... ..554.... .554..... 554...... 5555555.. 4444444.. .........
    """,
    "sun": """
        ....Y.... .Y.....Y. ...yyY... ..yyyYY.. Y.yyYYO.Y ..YYYYO.. ...YOO... .Y.....Y. ....Y....
    """,
    "moon": """
        ...555... .5554.... .554..... 5554..... 5554..... 55544...4 .55444443 .4444433. ...333...
    """,
    "home": """
        ....O.... ...OrR... ..OrrrR.. .OrrrrrR. OrrrrrrRR .fffffee. .ffbbfYe. .ffbbfee. .eebbeed.
    """,
    "place": """
        ...WWw... ..WWwww.. .WWw.wwv. .Ww...wv. .Www.wwv. ..wwwwv.. ...wwv... ...wwv... ....v....
    """,
    "goal": """
        ....y.... ....y.... ...yyY... yyyyYYYYO .yYYYYYO. ..YYYYO.. ..YYYYO.. .YYO.YOO. .YO...OO.
    """,
    "grave": """
        ..55443.. .544m432. .54mmm32. .544m432. .544m432. .544m432. .4444332. .4333322. IIHHHHHGG
    """,
    "exit": """
        JJJJJJJIH IIIIIIIHG .JH...IG. .JH...IG. .JH...IG. .JH...IG. .JH...IG. .JH...IG. JIHG.IHGG
    """,
    "you": """
        ...OrR... ..OrrrR.. ..55544.. ..hkhkh.. ...hhg... .WWwwwwv. hWwwwwwvh ..wwwvv.. ..54.54..
    """,
}
ALERT = "yYYYO yYYYO yYYYO YYYYO .YYO. .YYO. .YOO. ..... .yYO. .YYO. .OOO."
CHEVRON = "...#... ..###.. .##.##. ##...##"


def _centred(drawing: str, width: int, height: int) -> Image.Image:
    mark = painted(drawing).outlined()
    image = Sprite(width, height).image
    image.paste(mark, ((width - mark.width) // 2, (height - mark.height) // 2))
    return image


def save_marks() -> None:
    rising = Sprite(7, 4)
    rising.stamp(0, 0, CHEVRON, {"#": WHITE})
    images = {name: _centred(drawing, 11, 11) for name, drawing in COLOURED.items()} | {
        "alert": _centred(ALERT, 7, 13),
        "rising": rising.image,
        "falling": rising.image.transpose(Image.Transpose.FLIP_TOP_BOTTOM),
    }
    for name, image in images.items():
        save(image, DATA / "ui" / "marks" / f"{name}.png")
