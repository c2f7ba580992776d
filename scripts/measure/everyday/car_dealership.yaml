# Model-written questions about defog's database car_dealership, with the query that answers each.
questions:
  - question: What are our total sales by car make?
    expected_sql: SELECT c.make, sum(s.sale_price) FROM sales s JOIN cars c ON c.id = s.car_id GROUP BY 1
  - question: How many cars did we sell in April 2023?
    expected_sql: SELECT count(*) FROM sales WHERE sale_date BETWEEN '2023-04-01' AND '2023-04-30'
  - question: Average sale price for each transmission type
    expected_sql: SELECT c.transmission, avg(s.sale_price) FROM sales s JOIN cars c ON c.id = s.car_id GROUP BY 1
  - question: Which salesperson has closed the most sales?
    expected_sql: SELECT p.first_name, p.last_name FROM sales s JOIN salespersons p ON p.id = s.salesperson_id GROUP BY 1, 2 ORDER BY count(*) DESC LIMIT 1
  - question: How much did we receive through financing?
    expected_sql: SELECT sum(payment_amount) FROM payments_received WHERE payment_method = 'financing'
  - question: Break down the payments we made by payment method, in total amount.
    expected_sql: SELECT payment_method, sum(payment_amount) FROM payments_made GROUP BY 1
  - question: How many customers do we have in CA?
    expected_sql: SELECT count(*) FROM customers WHERE state = 'CA'
  - question: What's the highest price a car has sold for?
    expected_sql: SELECT max(sale_price) FROM sales
  - question: Which vendor have we paid the most?
    expected_sql: SELECT vendor_name FROM payments_made GROUP BY 1 ORDER BY sum(payment_amount) DESC LIMIT 1
  - question: Number of cars per engine type
    expected_sql: SELECT engine_type, count(*) FROM cars GROUP BY 1
  - question: What does a V8 car cost us on average?
    expected_sql: SELECT avg(cost) FROM cars WHERE engine_type = 'V8'
  - question: Revenue from customers in Texas (TX)
    expected_sql: SELECT sum(s.sale_price) FROM sales s JOIN customers c ON c.id = s.customer_id WHERE c.state = 'TX'
  - question: List the makes and models of our manual cars.
    expected_sql: SELECT make, model FROM cars WHERE transmission = 'Manual'
  - question: How many salespersons were hired before 2022?
    expected_sql: SELECT count(*) FROM salespersons WHERE hire_date < '2022-01-01'
  - question: Top three states by total sale price
    expected_sql: SELECT c.state, sum(s.sale_price) FROM sales s JOIN customers c ON c.id = s.customer_id GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - question: How many sales were above 40,000?
    expected_sql: SELECT count(*) FROM sales WHERE sale_price > 40000
  - question: Show the number of sales per year.
    expected_sql: SELECT year(sale_date), count(*) FROM sales GROUP BY 1
  - question: How many distinct customers bought a car in 2023?
    expected_sql: SELECT count(DISTINCT customer_id) FROM sales WHERE year(sale_date) = 2023
