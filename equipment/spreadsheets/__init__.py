"""The catalogue, characters and inventories, in from a spreadsheet and out to one."""
