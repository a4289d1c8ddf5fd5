# The parts of a rule that have the shape of an object, with the help for their anchors and operators.
pattern: &pattern
  anchors:
    (): A condition. The other fields of this map are checked only if this one is there and fits. In a list, other items are passed over.
    =(): Optional. The field must fit if it is there. If it is absent, nothing under it is checked.
    X(): Forbidden. The field must be absent, whatever value is written here.
    ^(): At least one item of this list must fit. If the list is absent, nothing is checked.
    <(): A global condition. If the field is there and does not fit, the pattern is skipped.
  operators:
    "?*": "`?*` is any value that is not empty."
    "*": "`*` stands for any characters, and `?` for one. Alone, `*` asks only that the field is there."
    "!": "`!` asks for a value that does not fit what follows. An absent field fails, unless a number follows."
    ">": "`>` asks for a greater number, quantity or duration."
    ">=": "`>=` asks for at least this number, quantity or duration."
    "<": "`<` asks for a smaller number, quantity or duration. An absent field counts as zero, and passes."
    "<=": "`<=` asks for at most this number, quantity or duration. An absent field counts as zero, and passes."
    1-9: A range includes both of its ends.
    1!-9: "`!-` asks for a value outside the range."
    "|": "`|` separates alternatives, of which one must fit."
    "&": "`&` joins terms that must all fit. It binds more tightly than `|`."
anyPattern: *pattern
patchStrategicMerge:
  anchors:
    (): A condition. The other fields of this map are patched only if this one is there and fits.
    +(): Adds the field only if it is absent. A default of the API server counts as present.
    <(): A global condition. If nothing fits it, the whole patch is skipped.
data: {}
