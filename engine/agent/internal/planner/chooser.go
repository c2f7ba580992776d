package planner

// mostTries bounds the plans that are tried for one way to read a question's words.
const mostTries = 64

// chooser lets plain code try every option: the code is run again for each combination of what it picks.
type chooser struct {
	taken, sizes []int
	cost         int
}

// option is something to pick, at a cost.
type option[T any] struct {
	value T
	cost  int
}

// pick returns the option for this try. It is false if there are none.
func pick[T any](c *chooser, options []option[T]) (value T, has bool) {
	if len(options) == 0 {
		return value, false
	}
	at := len(c.sizes)
	if at == len(c.taken) {
		c.taken = append(c.taken, 0)
	}
	c.sizes = append(c.sizes, len(options))
	c.cost += options[c.taken[at]].cost
	return options[c.taken[at]].value, true
}

// either picks the usual reading, or at a small cost the other.
func either[T any](c *chooser, usual, other T) T {
	value, _ := pick(c, []option[T]{{usual, 0}, {other, 1}})
	return value
}

// tryAll runs try for each combination of picks.
func tryAll(try func(*chooser)) {
	var taken []int
	for range mostTries {
		c := &chooser{taken: taken}
		try(c)
		taken = c.taken
		for len(taken) > 0 && taken[len(taken)-1]+1 == c.sizes[len(taken)-1] {
			taken = taken[:len(taken)-1]
		}
		if len(taken) == 0 {
			return
		}
		taken[len(taken)-1]++
	}
}
