# Help for each JMESPath function. The signatures come from the functions themselves.
abs: The number without its sign.
avg: The mean of the numbers.
ceil: The number rounded up.
contains: Whether a list has an item, or a string has a substring.
ends_with: Whether the text ends with the suffix.
floor: The number rounded down.
join: The texts as one, with a separator between them.
keys: The keys of a map.
length: The number of characters, items or keys.
map: An `&expression` applied to each item.
max: The greatest item.
max_by: The item for which an `&expression` is greatest.
merge: The maps as one. Later keys win.
min: The least item.
min_by: The item for which an `&expression` is least.
not_null: The first argument that is not null.
reverse: The list or the string backwards.
sort: The items in ascending order.
sort_by: The items in the order of an `&expression`.
starts_with: Whether the text starts with the prefix.
to_array: The value in a list, unless it is one.
to_number: The value as a number, or null.
to_string: A string as it is, and any other value as JSON.
type: The name of the value's JSON type.
values: The values of a map.
add: The sum of two numbers, quantities or durations.
base64_decode: The text that the Base64 stands for.
base64_encode: The text as Base64.
compare: -1, 0 or 1, as the first string sorts before, with or after the second.
divide: The quotient of numbers, quantities or durations.
equal_fold: Whether two strings are equal when letter case is ignored.
image_normalize: The image reference with its default registry and tag filled in.
is_external_url: Whether the URL's host is outside loopback and private networks.
items: A map or a list as a list of key and value pairs, under the two names given.
label_match: Whether every label of the first map is in the second.
lookup: The item of a map or a list at a key or an index that is itself computed.
md5: The MD5 hash, in hexadecimal.
modulo: The remainder of a division of numbers, quantities or durations.
multiply: The product of a number and a number, quantity or duration.
object_from_lists: A map made of a list of keys and a list of values.
parse_json: The value that a JSON text stands for.
parse_yaml: The value that a YAML text stands for.
path_canonicalize: The file path without repeated slashes, `.` and `..`.
pattern_match: Whether the text fits a pattern with `*` and `?`.
random: A random text that fits the regular expression.
regex_match: Whether the regular expression is found anywhere in the text.
regex_replace_all: The text with each match replaced. `${1}` in the template is the first group.
regex_replace_all_literal: The text with each match replaced by the new text as it is.
replace: The text with the first `count` occurrences replaced, or all for a negative count.
replace_all: The text with every occurrence replaced.
round: The number rounded to some decimal places.
semver_compare: Whether a version is in a range, such as `>=1.2.0 <2.0.0`.
sha1: The SHA-1 hash, in hexadecimal.
sha256: The SHA-256 hash, in hexadecimal.
split: The parts of a text between separators.
subtract: The difference of two numbers, quantities or durations.
sum: The sum of a list of numbers, quantities or durations.
time_add: An RFC 3339 time with a duration added.
time_after: Whether the first time is after the second.
time_before: Whether the first time is before the second.
time_between: Whether a time is between two others.
time_diff: The duration from the start to the end.
time_now: The present time, in RFC 3339.
time_now_utc: The present time in UTC, in RFC 3339.
time_parse: A time written in a Go layout, as RFC 3339.
time_since: The duration from the start to the end. An empty layout is RFC 3339, and an empty end is now.
time_to_cron: The time as a cron expression.
time_truncate: The time rounded down to a multiple of the duration.
time_utc: The time in UTC.
to_boolean: The text `true` or `false`, in any letter case, as a boolean.
to_lower: The text in lower case.
to_upper: The text in upper case.
trim: The text without these characters at either end.
trim_prefix: The text without the prefix.
truncate: The first characters of the text.
x509_decode: The fields of a PEM certificate or certificate request.
