from rules.dark_heresy.system import DarkHeresy

SYSTEM = DarkHeresy
