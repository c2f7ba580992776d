package dialect

// generated translates a call that yields rows, such as explode. Its template is a struct of the columns.
func (t *translator) generated(call node, s *scope, aliases []string) []*column {
	name, _ := callName(call)
	var columns []*column
	row := t.apply(name, t.arguments(call, s)...).node
	names := row.ArgumentNames()
	for i, value := range t.finishArguments(row) {
		c := &column{name: names[i], value: value.named("")}
		if i < len(aliases) && aliases[i] != "" {
			c.name = aliases[i]
		}
		columns = append(columns, c)
	}
	return columns
}

// generatedValue translates a call that gives rows, such as unnest, as a value.
func (t *translator) generatedValue(call node, s *scope) *expr {
	columns := t.generated(call, s, nil)
	if len(columns) != 1 {
		name, _ := callName(call)
		return t.unsupported("%s outside FROM", name)
	}
	value := *columns[0].value
	value.volatile = true // so that no template repeats it, or moves it into a lambda
	value.closed = false
	return &value
}

// functionColumns names a function's only column after its table, and adds that of WITH ORDINALITY.
func (t *translator) functionColumns(table node, alias string, columns []*column) []*column {
	if len(columns) == 0 {
		return nil
	}
	if columns[0].name == "unnamed" {
		columns[0].name = alias
	}
	if !table.HasOrdinality() {
		return columns
	}
	list := t.finishArguments(columns[0].value.node)[0] // every column is unnest(list)
	counter := &column{name: "ordinality", value: t.fill("unnest(generate_series(1, len(a)))", list)}
	if aliases := table.ColumnAliases(); len(aliases) > len(columns) {
		counter.name = aliases[len(columns)]
	}
	return append(columns, counter)
}
