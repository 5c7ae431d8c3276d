"""A fight with something to hide behind. Vex acts first."""

from rules.dark_heresy.core.pieces import piece_named, shelter_of
from tests.rules.builders import DARK_HERESY, acolyte
from tests.rules.fights import Fight, foe


class Field(Fight):
    def __init__(self, *gear, system=DARK_HERESY, **stats):
        others = acolyte(name="Mira"), foe(acolyte(name="Ork")), foe(acolyte(name="Lurker"), hidden=True)
        super().__init__(system, acolyte(*gear, **stats), *others)
        self.start_as_listed()

    def cover(self, *behind, material="sandbags", **inputs):
        return self.act("Vex", "add_cover", behind=list(behind), material=material, **inputs).result["cover"]

    def vehicle(self, *aboard, **inputs):
        inputs = {"name": "Truck", "front": 20, "side": 12, "rear": 6} | inputs
        return self.act("Vex", "add_vehicle", aboard=list(aboard), **inputs).result["vehicle"]

    def piece(self, piece_id):
        return piece_named(self.scene, piece_id)

    def shelter(self, name):
        return shelter_of(self.scene, self[name])

    def fixtures(self):
        return list(self.scene.system.fighting.fixtures(self.scene))

    def ask(self, rule, name, *args, **options):
        """What a rule that takes a play and a character returns."""
        answers = []
        self.run(lambda play: answers.append(rule(play, self[name], *args, **options)), "Vex")
        return answers[0]
