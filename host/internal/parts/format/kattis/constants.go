package kattis

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// A constant is its variants by name, as they are written. Its plain form is the variant "value".
type constant map[string]string

func (c *constant) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*c = constant{"value": node.Value}
		return nil
	}
	if err := node.Decode((*map[string]string)(c)); err != nil {
		return err
	}
	if _, ok := (*c)["value"]; !ok {
		return fmt.Errorf("line %d: a constant with variants needs one that is called value", node.Line)
	}
	return nil
}

func flatten(constants map[string]constant) problem.Constants {
	flat := problem.Constants{}
	for name, variants := range constants {
		flat[name] = variants["value"]
		for variant, text := range variants {
			flat[name+"."+variant] = text
		}
	}
	return flat
}
