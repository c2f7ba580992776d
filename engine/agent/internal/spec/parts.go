package spec

import (
	"bytes"
	"encoding/json"
	"strings"
)

// parts is a definition as the JSON of each of its fields, so that one piece of code compares and merges them all.
type parts map[string]json.RawMessage

// partsOf leaves out the name, which never changes.
func partsOf(d Definition) parts {
	d.Name = ""
	text, _ := json.Marshal(d) // it holds only texts, numbers, lists and maps
	found := parts{}
	_ = json.Unmarshal(text, &found)
	return found
}

func (p parts) definition() (d Definition, err error) {
	text, err := json.Marshal(p)
	if err != nil {
		return d, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // a cell keeps all its digits
	return d, decoder.Decode(&d)
}

func isList(part json.RawMessage) bool { return bytes.HasPrefix(part, []byte("[")) }

// itemsOf returns the items of a list. Any other part is one item, or none if it is not set.
func itemsOf(part json.RawMessage) (items []json.RawMessage) {
	if part != nil && !isList(part) {
		return []json.RawMessage{part}
	}
	_ = json.Unmarshal(part, &items)
	return items
}

// keyOf returns what an item is known by, such as a table's name or an example's question. A text is its own key.
func keyOf(item json.RawMessage) string {
	var fields struct{ ID, Question, Name, Left, Right string }
	if json.Unmarshal(item, &fields) != nil {
		return string(item)
	}
	if fields.ID != "" {
		return fields.ID
	}
	return strings.ToLower(fields.Question + fields.Name + fields.Left + " " + fields.Right)
}

// gone is the place of an item that an edit removed.
const gone = -1

// alignment says what an edit did to a list.
type alignment struct {
	places []int // for each item before the edit, its place after it, or gone
	added  []int // the places of the new items
}

// align takes two items for one if they are equal, else if they have one key, else if one stands where the other stood.
func align(before, after []json.RawMessage) alignment {
	a := alignment{places: make([]int, len(before))}
	for i := range a.places {
		a.places[i] = gone
	}
	taken := make([]bool, len(after))
	pairBy := func(name func(json.RawMessage) string) {
		free := map[string][]int{}
		for place, item := range after {
			if !taken[place] {
				free[name(item)] = append(free[name(item)], place)
			}
		}
		for i, item := range before {
			if a.places[i] != gone {
				continue
			}
			if places := free[name(item)]; len(places) > 0 {
				a.places[i] = places[0]
				taken[places[0]] = true
				free[name(item)] = places[1:]
			}
		}
	}
	pairBy(func(item json.RawMessage) string { return string(item) })
	pairBy(keyOf)
	next := 0
	for i := range before {
		if a.places[i] == gone && next < len(after) && !taken[next] {
			a.places[i] = next
			taken[next] = true
		}
		if a.places[i] != gone {
			next = a.places[i] + 1
		}
	}
	for place := range after {
		if !taken[place] {
			a.added = append(a.added, place)
		}
	}
	return a
}

// at returns nil for an item that is gone.
func at(items []json.RawMessage, place int) json.RawMessage {
	if place == gone {
		return nil
	}
	return items[place]
}
