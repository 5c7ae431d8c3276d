from rules.wrath_glory.system import WrathAndGlory

SYSTEM = WrathAndGlory
