package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// goLister lists Go names as an importer sees them: without the names of parameters, and wherever a type is defined.
type goLister struct {
	surface
	module string
	names  map[*types.TypeName]string // what importers call a type
	open   map[*types.TypeName]bool   // the hidden types that are being listed, as one may refer to itself
}

// addGo adds the exported names of the packages that can be imported. With a release it adds only the names that the
// release had, so a type that has moved and left an alias behind still goes by its old name.
func (s surface) addGo(source string, released surface) error {
	config := &packages.Config{Dir: source, Mode: packages.NeedName | packages.NeedModule | packages.NeedTypes}
	loaded, err := packages.Load(config, "./...")
	if err != nil {
		return err
	}
	if len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		return errors.New("the Go packages did not load")
	}
	g := goLister{s, loaded[0].Module.Path + "/", map[*types.TypeName]string{}, map[*types.TypeName]bool{}}
	exported := map[string]types.Object{}
	for _, p := range loaded {
		if p.Name == "main" || slices.Contains(strings.Split(p.PkgPath, "/"), "internal") {
			continue
		}
		for _, identifier := range p.Types.Scope().Names() {
			object := p.Types.Scope().Lookup(identifier)
			name := strings.TrimPrefix(p.PkgPath, g.module) + "." + identifier
			if object.Exported() && (released == nil || released["go "+name] != nil) {
				exported[name] = object
			}
		}
	}
	// Of several names for one type, the first in the alphabet stands for it.
	for _, name := range slices.Sorted(maps.Keys(exported)) {
		if named := g.ownType(exported[name]); named != nil {
			g.names[named.Obj()] = cmp.Or(g.names[named.Obj()], name)
		}
	}
	for name, object := range exported {
		g.addObject(name, object)
	}
	return nil
}

// ownType returns the type of this module that an object names, or nil.
func (g goLister) ownType(object types.Object) *types.Named {
	_, isType := object.(*types.TypeName)
	named, isNamed := types.Unalias(object.Type()).(*types.Named)
	if !isType || !isNamed || !g.owns(named) || named.TypeArgs().Len() > 0 {
		return nil
	}
	return named
}

func (g goLister) owns(named *types.Named) bool {
	p := named.Obj().Pkg()
	return p != nil && strings.HasPrefix(p.Path(), g.module)
}

func (g goLister) addObject(name string, object types.Object) {
	subject := "go " + name
	switch object := object.(type) {
	case *types.Func:
		g.add(subject, g.spell(subject, object.Type()))
	case *types.Var:
		g.add(subject, "var "+g.spell(subject, object.Type()))
	case *types.Const:
		g.add(subject, "const "+g.spell(subject, object.Type()))
		// A single word is a code that programs store and compare. Prose and limits may change.
		if value := object.Val(); value.Kind() == constant.String && len(strings.Fields(constant.StringVal(value))) == 1 {
			g.add(subject, "= "+value.ExactString())
		}
	case *types.TypeName:
		if named := g.ownType(object); named != nil && g.names[named.Obj()] == name {
			g.addType(subject, named)
		} else {
			g.add(subject, "type = "+g.spell(subject, object.Type()))
		}
	}
}

func (g goLister) addType(subject string, named *types.Named) {
	kind := "type" + g.spellTypeParameters(subject, named.TypeParams())
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		g.add(subject, kind+" struct")
		g.addFields(subject, underlying)
		if types.Comparable(named) {
			g.add(subject, "comparable")
		}
	case *types.Interface:
		g.add(subject, kind+" interface")
		for method := range underlying.Methods() {
			g.add(subject, demand+method.Name())
		}
	default:
		g.add(subject, kind+" "+g.spell(subject, underlying))
	}
	for receiver, t := range map[string]types.Type{"of a value": named, "of a pointer": types.NewPointer(named)} {
		for selection := range types.NewMethodSet(t).Methods() {
			if method := selection.Obj(); method.Exported() {
				member := subject + "." + method.Name()
				g.add(member, g.spell(member, method.Type()), receiver)
			}
		}
	}
}

func (g goLister) addFields(subject string, fields *types.Struct) {
	for i := range fields.NumFields() {
		field := fields.Field(i)
		member := subject + "." + field.Name()
		if !field.Exported() {
			if embedded, isStruct := field.Type().Underlying().(*types.Struct); isStruct && field.Embedded() {
				g.addFields(subject, embedded)
			}
			continue
		}
		g.add(member, "field "+g.spell(member, field.Type()))
		key, options, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		switch {
		case key == "" && field.Embedded():
			g.add(member, "embedded")
		case key != "-":
			g.add(member, "json "+cmp.Or(key, field.Name()))
			if !strings.Contains(options, "omit") {
				g.add(member, "always")
			}
		}
	}
}

// spell writes a type that is met at a subject. A hidden type, which importers can use but not name, is listed below
// that subject, so its own name and package are free to change.
func (g goLister) spell(subject string, t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return g.spellNamed(subject, t)
	case *types.TypeParam:
		return fmt.Sprint("T", t.Index())
	case *types.Pointer:
		return "*" + g.spell(subject, t.Elem())
	case *types.Slice:
		return "[]" + g.spell(subject, t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), g.spell(subject, t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", g.spell(subject+"(key)", t.Key()), g.spell(subject, t.Elem()))
	case *types.Chan:
		arrows := map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}
		return arrows[t.Dir()] + g.spell(subject, t.Elem())
	case *types.Signature:
		return g.spellSignature(subject, t)
	case *types.Struct:
		g.addFields(subject, t)
		return "struct"
	case *types.Interface:
		return g.spellInterface(subject, t)
	default:
		return strings.ReplaceAll(t.String(), betweenFacts, "|") // a basic type, or a union of them
	}
}

func (g goLister) spellNamed(subject string, t *types.Named) string {
	arguments := ""
	if t.TypeArgs().Len() > 0 {
		arguments = "[" + g.spellAll(subject+"(type %d)", slices.Collect(t.TypeArgs().Types())) + "]"
	}
	object := t.Obj()
	switch {
	case object.Pkg() == nil:
		return object.Name()
	case !g.owns(t):
		return object.Pkg().Path() + "." + object.Name() + arguments
	case g.names[object] != "":
		return g.names[object] + arguments
	case !g.open[object]:
		g.open[object] = true
		g.addType(subject+"(hidden)", t.Origin())
		delete(g.open, object)
	}
	return "hidden" + arguments
}

func (g goLister) spellSignature(subject string, t *types.Signature) string {
	typesOf := func(variables *types.Tuple) (all []types.Type) {
		for variable := range variables.Variables() {
			all = append(all, variable.Type())
		}
		return all
	}
	parameters := g.spellAll(subject+"(parameter %d)", typesOf(t.Params()))
	if t.Variadic() {
		parameters += "..."
	}
	results := g.spellAll(subject+"(result %d)", typesOf(t.Results()))
	return fmt.Sprintf("func%s(%s) (%s)", g.spellTypeParameters(subject, t.TypeParams()), parameters, results)
}

func (g goLister) spellTypeParameters(subject string, parameters *types.TypeParamList) string {
	var constraints []types.Type
	for parameter := range parameters.TypeParams() {
		constraints = append(constraints, parameter.Constraint())
	}
	if constraints == nil {
		return ""
	}
	return "[" + g.spellAll(subject+"(constraint %d)", constraints) + "]"
}

func (g goLister) spellInterface(subject string, t *types.Interface) string {
	var parts []string
	for method := range t.Methods() {
		parts = append(parts, method.Name()+" "+g.spell(subject+"."+method.Name(), method.Type()))
	}
	if !t.IsMethodSet() {
		for embedded := range t.EmbeddedTypes() {
			parts = append(parts, g.spell(subject, embedded))
		}
	}
	return "interface{" + strings.Join(parts, "; ") + "}"
}

// spellAll writes a list of types. Their subject has a %d for each one's place.
func (g goLister) spellAll(subject string, list []types.Type) string {
	var spelled []string
	for i, t := range list {
		spelled = append(spelled, g.spell(fmt.Sprintf(subject, i+1), t))
	}
	return strings.Join(spelled, ", ")
}
