from rules.inquisitor.system import Inquisitor

SYSTEM = Inquisitor
