# Terms that FastAPI's Korean tutorial renders one way, picked by a model from the published text.
keep: [FastAPI, Pydantic, Starlette, OpenAPI, Uvicorn]
translate:
  dependency: 의존성
  parameter: 매개변수
  path operation: 경로 처리
  request: 요청
  response: 응답
  header: 헤더
  status code: 상태 코드
