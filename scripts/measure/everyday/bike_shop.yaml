# Model-written questions about the demo's bike shop, with the query that answers each.
questions:
  - question: Show me turnover split by customer segment.
    expected_sql: SELECT c.segment, sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN customers c ON c.id = o.customer_id WHERE o.status = 'completed' GROUP BY 1
  - question: What were sales of Clothing in the Midwest?
    expected_sql: SELECT sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN products p ON p.id = l.product_id JOIN stores s ON s.id = o.store_id WHERE o.status = 'completed' AND p.category = 'Clothing' AND s.region = 'Midwest'
  - question: Which city's store brought in the most revenue?
    expected_sql: SELECT s.city FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN stores s ON s.id = o.store_id WHERE o.status = 'completed' GROUP BY 1 ORDER BY sum(l.quantity * l.unit_price) DESC LIMIT 1
  - question: How much revenue did we make last month?
    expected_sql: SELECT sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id WHERE o.status = 'completed' AND o.order_date BETWEEN '2026-01-01' AND '2026-01-31'
  - question: How many orders were cancelled in March 2025?
    expected_sql: SELECT count(*) FROM orders WHERE status = 'cancelled' AND order_date BETWEEN '2025-03-01' AND '2025-03-31'
  - question: Top 3 categories by units sold in fiscal 2024
    expected_sql: SELECT p.category, sum(l.quantity) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN products p ON p.id = l.product_id JOIN calendar k ON k.date = o.order_date WHERE o.status = 'completed' AND k.fiscal_year = 2024 GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - question: What did we collect in shipping fees from Dealer customers?
    expected_sql: SELECT sum(o.shipping_fee) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.segment = 'Dealer'
  - question: I need monthly revenue for 2025.
    expected_sql: SELECT date_trunc('month', o.order_date)::DATE, sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id WHERE o.status = 'completed' AND year(o.order_date) = 2025 GROUP BY 1
  - question: How many different customers bought E-bikes?
    expected_sql: SELECT count(DISTINCT o.customer_id) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN products p ON p.id = l.product_id WHERE p.category = 'E-bikes'
  - question: Average shipping fee per order status
    expected_sql: SELECT status, avg(shipping_fee) FROM orders GROUP BY 1
  - question: Which five products sold the fewest units?
    expected_sql: SELECT p.name, sum(l.quantity) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN products p ON p.id = l.product_id WHERE o.status = 'completed' GROUP BY 1 ORDER BY 2 LIMIT 5
  - question: How many customers signed up in 2021?
    expected_sql: SELECT count(*) FROM customers WHERE year(signup_date) = 2021
  - question: Revenue from Boston, year by year in fiscal terms
    expected_sql: SELECT k.fiscal_year, sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN stores s ON s.id = o.store_id JOIN calendar k ON k.date = o.order_date WHERE o.status = 'completed' AND s.city = 'Boston' GROUP BY 1
  - question: How many stores does each region have?
    expected_sql: SELECT region, count(*) FROM stores GROUP BY 1
  - question: What's the priciest item in Accessories?
    expected_sql: SELECT name FROM products WHERE category = 'Accessories' ORDER BY list_price DESC LIMIT 1
  - question: Give me the number of returned orders for each country.
    expected_sql: SELECT c.country, count(*) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.status = 'returned' GROUP BY 1
  - question: Sales in Q2 of FY24 by category
    expected_sql: SELECT p.category, sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN products p ON p.id = l.product_id JOIN calendar k ON k.date = o.order_date WHERE o.status = 'completed' AND k.fiscal_year = 2024 AND k.fiscal_quarter = 2 GROUP BY 1
  - question: What percentage of orders get cancelled?
    expected_sql: SELECT 100.0 * count(*) FILTER (status = 'cancelled') / count(*) FROM orders
  - question: Which customer placed the most orders in 2024?
    expected_sql: SELECT c.name FROM orders o JOIN customers c ON c.id = o.customer_id WHERE year(o.order_date) = 2024 GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - question: How many units of Parts did Fleet customers buy?
    expected_sql: SELECT sum(l.quantity) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN products p ON p.id = l.product_id JOIN customers c ON c.id = o.customer_id WHERE o.status = 'completed' AND p.category = 'Parts' AND c.segment = 'Fleet'
  - question: Compare revenue in the East and the West.
    expected_sql: SELECT s.region, sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN stores s ON s.id = o.store_id WHERE o.status = 'completed' AND s.region IN ('East', 'West') GROUP BY 1
  - question: How many products cost more than 1000 at list price?
    expected_sql: SELECT count(*) FROM products WHERE list_price > 1000
  - question: What was our turnover in Canada last year?
    expected_sql: SELECT sum(l.quantity * l.unit_price) FROM order_lines l JOIN orders o ON o.id = l.order_id JOIN customers c ON c.id = o.customer_id WHERE o.status = 'completed' AND c.country = 'CA' AND year(o.order_date) = 2025
  - question: Order count and total shipping fees by country, please
    expected_sql: SELECT c.country, count(*), sum(o.shipping_fee) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY 1
