package jmespath

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// List returns items as a JSON array.
func List[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// In Kyverno the order of keys and values changes from call to call. Here it is one of those orders.
func keys(c call) (any, error)   { return List(slices.Sorted(maps.Keys(c.object(0)))), nil }
func values(c call) (any, error) { return sortedValues(c.object(0)), nil }

func sortedValues(fields map[string]any) []any {
	list := make([]any, 0, len(fields))
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		list = append(list, fields[key])
	}
	return list
}

// errItemsResult is a quirk: items returns a []map[string]any, which only projections, indexes and
// length take for an array. Kyverno: jpItems in pkg/engine/jmespath/functions.go.
var errItemsResult = errors.New("cannot take the result of `items` until `[]` has made it a plain array")

func items(c call) (any, error) {
	pairs := []map[string]any{}
	add := func(key, value any) {
		pair := map[string]any{c.text(1): key}
		pair[c.text(2)] = value
		pairs = append(pairs, pair)
	}
	switch collection := c.arguments[0].(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(collection)) {
			add(key, collection[key])
		}
	case []any:
		for i, item := range collection {
			add(float64(i), item)
		}
	default:
		return nil, errItemsResult
	}
	return pairs, nil
}

func lookup(c call) (any, error) {
	switch collection := c.arguments[0].(type) {
	case map[string]any:
		if key, ok := c.arguments[1].(string); ok {
			return collection[key], nil
		}
		return nil, fmt.Errorf("needs a string to look into an object, and is given %s", Describe(c.arguments[1]))
	case []any:
		number, isNumber := c.arguments[1].(float64)
		index, whole := wholeNumber(number)
		if !isNumber || !whole {
			return nil, fmt.Errorf("needs a whole number to look into an array, and is given %s", Describe(c.arguments[1]))
		}
		if index < 0 || index >= int64(len(collection)) {
			return nil, nil
		}
		return collection[index], nil
	}
	return nil, errItemsResult
}

func objectFromLists(c call) (any, error) {
	names, plainNames := c.arguments[0].([]any)
	contents, plainContents := c.arguments[1].([]any)
	if !plainNames || !plainContents {
		return nil, errItemsResult
	}
	object := make(map[string]any, len(names))
	for i, name := range names {
		key, ok := spell(name)
		if !ok {
			return nil, fmt.Errorf("cannot make a key of %s", Describe(name))
		}
		object[key] = nil
		if i < len(contents) {
			object[key] = contents[i]
		}
	}
	return object, nil
}

func labelMatch(c call) (any, error) {
	for key, want := range c.object(0) {
		if got, present := c.object(1)[key]; !present || !reflect.DeepEqual(got, want) {
			return false, nil
		}
	}
	return true, nil
}
