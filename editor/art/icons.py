"""Draws the item icons in data/icons, at their true relative sizes and lit from the top left."""

import icons_clothes as clothes
import icons_containers as containers
import icons_electronics as electronics
import icons_food as food
import icons_furniture as furniture
import icons_materials as materials
from palette import DATA
from sprite import save

ICONS = {
    "wool_hat": clothes.wool_hat,
    "coat": clothes.coat,
    "backpack": containers.backpack,
    "tin": containers.tin,
    "crate": containers.crate,
    "pouch": containers.pouch,
    "workbench": containers.workbench,
    "cupboard": furniture.cupboard,
    "shelf": furniture.shelf,
    "chest": furniture.chest,
    "stove": furniture.stove,
    "barrel": furniture.barrel,
    "unknown": containers.unknown,
    "video_console_broken": electronics.console_broken,
    "video_console_working": electronics.console_working,
    "video_console_powered": electronics.console_powered,
    "video_console_on": electronics.console_on,
    "large_chip": electronics.large_chip,
    "small_chip": electronics.small_chip,
    "cable": electronics.cable,
    "battery": electronics.battery,
    "bulb": electronics.bulb,
    "torch_broken": electronics.torch_broken,
    "torch_working": electronics.torch_working,
    "torch_on": electronics.torch_on,
    "biscuit": food.biscuit,
    "berries": food.berries,
    "bean_can": food.bean_can,
    "beans": food.beans,
    "empty_can": food.empty_can,
    "stick": materials.stick,
    "pine_cone": materials.pine_cone,
    "rag": materials.rag,
    "spoon": materials.spoon,
    "knife": materials.knife,
    "axe": materials.axe,
    "twine": materials.twine,
    "wire": materials.wire,
}


def main() -> None:
    for name, draw in ICONS.items():
        save(draw().outlined(), DATA / "icons" / f"{name}.png")


if __name__ == "__main__":
    main()
