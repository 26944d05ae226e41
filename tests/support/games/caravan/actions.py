from gmdesk_rules.engine.actions.action import Action, Rolling, create_answer
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import say

from .state import Calendar, Caravan, CaravanId


class Travel(Action):
    """Travel for some days, drinking one measure of water a day."""

    verb = "travel"
    title = say("Travel")
    rules = ("CV-01",)
    positional = ("caravan", "days")

    caravan: CaravanId = field("Caravan")
    days: int = field("Days", default=1, ge=1)
    hurry: bool = field("Hurry", "Drink twice as much.", default=False)

    def apply(self, act):
        caravan = act.world[Caravan][self.caravan]
        drunk = self.days * (2 if self.hurry else 1)
        act.add_step(say("Water"), drunk)
        act.world.get_singleton(Calendar).day += self.days
        act.require(drunk <= caravan.water, "CV-01", say("{need} needed, {has} left.", need=drunk, has=caravan.water))
        act.report_progress(0, 1)
        caravan.water -= drunk
        act.event(say("{name} travels.", name=caravan.name), "CV-01")
        if caravan.water == 0:
            answers = [
                create_answer("dig", say("Dig a well"), Dig(caravan=caravan.id)),
                create_answer("wait", say("Wait")),
            ]
            question = say("{name} is dry.", name=caravan.name)
            act.create_stop("thirst", caravan, question, answers, side=caravan.side, asked=say("Dig or wait?"))


class Dig(Rolling):
    """Dig a well for 10d6 measures of water."""

    verb = "dig"
    title = say("Dig")
    positional = ("caravan",)

    caravan: CaravanId = field("Caravan")

    def apply(self, act):
        caravan = act.world[Caravan][self.caravan]
        act.add_step(say("Before"), caravan.water)
        caravan.water += act.roll("10d6", caravan.id, "CV-01").total
        act.event(say("{name} digs.", name=caravan.name), "CV-01")
        act.tell([caravan.side], say("You have {water} of water.", water=caravan.water))


ACTIONS = (Travel, Dig)
