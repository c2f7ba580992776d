name: ferry-trips
catalog: sea
dialect: databricks
tables:
  - name: sea.ops.trips
    description: |-
      Crossings.
      One to a row.
    columns:
      - name: pax
        synonyms:
          - passengers
      - name: captain
        hidden: true
  - name: sea.ops.ships
  - name: sea.ops.load
    metric_view: true
joins:
  - left: sea.ops.trips
    right: sea.ops.ships
    condition: trips.ship = ships.id
    description: many to one
instructions:
  - |-
    Be brief.

    Use knots.
expressions:
  - name: full
    sql: trips.pax = ships.seats AND ships.name <> 's.s.'
examples:
  - question: Trips of a ship
    sql: |-
      SELECT * -- all
      FROM trips WHERE ship = :ship
    guidance: Put a value in place of :ship (INT).
functions:
  - knots
sample_questions:
  - How many trips?
benchmark:
  - id: "7"
    question: How many ships?
    expected_sql: |-
      SELECT count(*)
      FROM ships
