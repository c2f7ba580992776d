package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

// description is what matters here of an OpenAPI document.
type description struct {
	Paths      map[string]map[string]operation
	Components struct{ Schemas map[string]*schema }
}

type operation struct {
	Parameters []struct {
		Name, In string
		Required bool
		Schema   *schema
	}
	RequestBody body
	Responses   map[string]body
}

type body struct {
	Required bool
	Content  map[string]struct{ Schema *schema }
}

type schema struct {
	Ref                  string `json:"$ref"`
	Type                 any    // a name, or a list of names
	Enum                 []any
	Required             []string
	Properties           map[string]*schema
	AdditionalProperties json.RawMessage // a schema, or a boolean
	Items                *schema
	OneOf, AnyOf, AllOf  []*schema
}

// addRoutes adds the routes that a running server describes.
func (s surface) addRoutes(assay program) error {
	server := assay.command("serve", "--addr", "127.0.0.1:0", "--json")
	printed, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	defer func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}()
	var started struct{ URL string }
	if err := json.NewDecoder(printed).Decode(&started); err != nil {
		return fmt.Errorf("assay serve did not say where it serves: %w", err)
	}
	for _, prefix := range []string{"/api/v1", "/api/2.0/genie"} {
		described, err := fetchDescription(started.URL + prefix + "/openapi.json")
		if err != nil {
			return err
		}
		s.addDescription(described)
	}
	return nil
}

func fetchDescription(address string) (d description, err error) {
	response, err := http.Get(address)
	if err != nil {
		return d, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return d, fmt.Errorf("%s gave %s", address, response.Status)
	}
	err = json.NewDecoder(response.Body).Decode(&d)
	return d, err
}

// A client never sends the name of a path's parameter, so it may change.
var pathParameter = regexp.MustCompile(`\{\w+\}`)

func (s surface) addDescription(d description) {
	requests := schemaLister{surface: s, named: d.Components.Schemas, inRequest: true}
	replies := schemaLister{surface: s, named: d.Components.Schemas}
	for route, methods := range d.Paths {
		for method, o := range methods {
			subject := "route " + strings.ToUpper(method) + " " + pathParameter.ReplaceAllString(route, "{}")
			for _, p := range o.Parameters {
				if p.In == "path" {
					continue
				}
				requests.addSchema(subject+" "+p.In+" "+p.Name, p.Schema)
				if p.Required {
					s.add(subject, demand+p.In+" "+p.Name)
				}
			}
			requests.addBody(subject+" request", o.RequestBody)
			if o.RequestBody.Required {
				s.add(subject, demand+"a body")
			}
			for status, reply := range o.Responses {
				s.add(subject, "replies "+status)
				replies.addBody(subject+" "+status, reply)
			}
		}
	}
}

// schemaLister lists fields by their path from the top of a request or a reply, so the names of schemas may change.
type schemaLister struct {
	surface
	named     map[string]*schema
	inRequest bool
	open      []string // the schemas that are being listed, as one may refer to itself
}

func (l schemaLister) addBody(subject string, b body) {
	for mediaType, content := range b.Content {
		l.add(subject+" $", mediaType)
		l.addSchema(subject+" $", content.Schema)
	}
}

func (l schemaLister) addSchema(subject string, s *schema) {
	if s == nil || slices.Contains(l.open, s.Ref) {
		return
	}
	if s.Ref != "" {
		l.open = append(slices.Clone(l.open), s.Ref)
		s = l.named[path.Base(s.Ref)]
	}
	l.addTypes(subject, s)
	for key, property := range s.Properties {
		l.add(subject+"."+key, "field")
		l.addSchema(subject+"."+key, property)
	}
	for _, key := range s.Required {
		if l.inRequest {
			l.add(subject, demand+key)
		} else {
			l.add(subject+"."+key, "always")
		}
	}
	l.addSchema(subject+"[]", s.Items)
	var values schema
	if json.Unmarshal(s.AdditionalProperties, &values) == nil {
		l.addSchema(subject+".*", &values)
	}
	for _, part := range slices.Concat(s.OneOf, s.AnyOf, s.AllOf) {
		l.addSchema(subject, part)
	}
}

func (l schemaLister) addTypes(subject string, s *schema) {
	names, isList := s.Type.([]any)
	if !isList && s.Type != nil {
		names = []any{s.Type}
	}
	for _, name := range names {
		if name == "null" && !l.inRequest {
			l.add(subject, demand+"a check for null")
		} else {
			l.add(subject, fmt.Sprint(name))
		}
	}
	if !l.inRequest || len(s.Enum) == 0 {
		return
	}
	l.add(subject, demand+"a listed value")
	for _, value := range s.Enum {
		l.add(subject, fmt.Sprintf("takes %q", fmt.Sprint(value)))
	}
}
