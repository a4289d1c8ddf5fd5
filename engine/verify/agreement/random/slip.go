package random

import (
	"math/rand/v2"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/verify/agreement/tree"
)

var strayValues = []string{`null`, `""`, `[]`, `{}`, `[""]`, `[{}]`, `[null]`, `true`, `no`, `0`, `7`, `1.5`, `text`, `"*"`, `"{{ request.name }}"`, `"{{ stray }}"`, `"$(./../name)"`}

// slip makes one of the mistakes that people make in YAML, at one of the places.
func slip(dice *rand.Rand, places []tree.Place) {
	if len(places) == 0 {
		return
	}
	place := places[dice.IntN(len(places))]
	key := place.Key()
	value := place.Value()
	switch n := dice.IntN(10); {
	case n < 3:
		place.Remove()
	case n == 3 && key != nil:
		key.Value = misspell(dice, key.Value)
	case n == 4 && value.Kind == yaml.ScalarNode && value.Value != "":
		value.SetString(misspell(dice, value.Value))
	case n == 5 && value.Kind == yaml.SequenceNode && len(value.Content) > 0:
		*value = *value.Content[0]
	case n == 5:
		item := *value
		*value = yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{&item}}
	case n == 6 && key == nil:
		place.Parent.Content = append(place.Parent.Content, value)
	default:
		*value = *tree.Read(strayValues[dice.IntN(len(strayValues))])[0]
	}
}

func misspell(dice *rand.Rand, word string) string {
	letters := []rune(word)
	spellings := []string{
		word + "s", word + " ", strings.ToLower(word), string(letters[:len(letters)-1]) + "_",
		strings.ToUpper(string(letters[:1])) + string(letters[1:]),
	}
	return spellings[dice.IntN(len(spellings))]
}
