"""The enumerations of gear design: forms, flags, fittings and damage types."""

from gmdesk_rules.engine.text import Choice


class ProductForm(Choice):
    MELEE = "melee"
    RANGED = "ranged"
    MAGIC = "magic"
    PSIONIC = "psionic"
    ARMOUR = "armour"
    TOOL = "tool"
    VEHICLE = "vehicle"
    SHIP = "ship"


WEAPON_FORMS = (ProductForm.MELEE, ProductForm.RANGED, ProductForm.MAGIC, ProductForm.PSIONIC)
MACHINE_FORMS = (ProductForm.VEHICLE, ProductForm.SHIP)


class GearFlag(Choice):
    DISPOSABLE = "disposable"
    SINGLE_SHOT = "single-shot"
    LIMITED = "limited"
    OVERCLOCK = "overclock"


class GearFitting(Choice):
    JAMMER = "jammer"
    SHIELD = "shield"


class DamageType(Choice):
    KINETIC = "kinetic"
    THERMAL = "thermal"
    ENERGY = "energy"
    SPACE_TIME = "space-time"
    MANA = "mana"
    PSI = "psi"
    EMP = "EMP"
    NEUTRON = "neutron"
    BLACK_LIGHT = "Black Light"
