"""The rules that every chapter builds on: weapons, harm, and who stands where."""
