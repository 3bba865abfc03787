# The parts of the OpenAPI document that are not generated. The routes are django-allauth's.

# In the order of the docs page.
tags:
  auth: Signing up and in, passwords and devices.
  recipes: Finding, reading and rating recipes.
  feed: Personal picks.
  me: The caller's profile, recipes, collections and week.
  cuisines: Cuisines, and guessing one.
  themes: Groups of similar recipes.
  reports: Moderation.
  staff: Imports and training.

schemas:
  Error:
    type: object
    required: [status, errors]
    properties:
      status: { type: integer }
      errors:
        type: array
        items: { $ref: "#/components/schemas/Problem" }
  Problem:
    type: object
    required: [code, message]
    properties:
      code: { type: string, description: Stable and meant for programs. }
      message: { type: string, description: Meant for people. }
      param: { type: string, description: The field at fault. Absent if it is the whole request. }
  SignedIn:
    type: object
    required: [status, meta]
    properties:
      status: { type: integer }
      meta: { $ref: "#/components/schemas/SignInState" }
  SignedOut:
    type: object
    required: [status, errors]
    properties:
      status: { type: integer }
      errors:
        type: array
        items: { $ref: "#/components/schemas/Problem" }
      meta: { $ref: "#/components/schemas/SignInState" }
  SignInState:
    type: object
    required: [is_authenticated]
    properties:
      is_authenticated: { type: boolean, nullable: true }
      session_token:
        type: string
        description: Present when it is new. From then on, send it as `X-Session-Token`.
  Acknowledged:
    type: object
    required: [status]
    properties:
      status: { type: integer }
  Devices:
    type: object
    required: [status, data]
    properties:
      status: { type: integer }
      data:
        type: array
        items: { $ref: "#/components/schemas/Device" }
  Device:
    type: object
    required: [id, user_agent, ip, created_at, is_current]
    properties:
      id: { type: integer }
      user_agent: { type: string }
      ip: { type: string }
      created_at: { type: number, description: Seconds since 1970. }
      is_current: { type: boolean }
  SignUpRequest:
    type: object
    required: [email, password]
    properties:
      email: &email { type: string, format: email }
      password: &password { type: string, format: password, minLength: 8 }
      name: { type: string, maxLength: 60 }
  SignInRequest:
    type: object
    required: [email, password]
    properties: { email: *email, password: *password }
  EmailRequest:
    type: object
    required: [email]
    properties: { email: *email }
  KeyRequest:
    type: object
    required: [key]
    properties:
      key: &key { type: string, description: The last part of the link's path. }
  ResetRequest:
    type: object
    required: [key, password]
    properties: { key: *key, password: *password }
  PasswordChangeRequest:
    type: object
    required: [current_password, new_password]
    properties: { current_password: *password, new_password: *password }
  RevokeRequest:
    type: object
    required: [sessions]
    properties:
      sessions: { type: array, items: { type: integer } }

examples:
  Error:
    status: 400
    errors: [{ code: max_value, message: Ensure this value is less than or equal to 5., param: rating }]
  SignUpRequest: { email: cook@example.org, password: a long passphrase }
  ReviewRequest: { rating: 5, text: Good with extra lime. }
  DishRequest: { ingredients: [coconut milk, green curry paste, fish sauce], title: "" }
  PatchedMeRequest: { diets: [vegetarian], allergies: [peanut], excluded_foods: [olives] }

x-answers:
  - &signed_in
    description: Signed in.
    content: { application/json: { schema: { $ref: "#/components/schemas/SignedIn" } } }
  - &signed_out
    description: Not signed in. After signing out or resetting a password, this is success.
    content: { application/json: { schema: { $ref: "#/components/schemas/SignedOut" } } }
  - &error
    content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
  - &devices
    description: Every app and browser in which the member is signed in.
    content: { application/json: { schema: { $ref: "#/components/schemas/Devices" } } }
  - &answers
    "200": *signed_in
    "401": *signed_out
    "409": { <<: *error, description: The caller is already signed in. }
    "410": { <<: *error, description: The token is dead. }
  - &anyone { tags: [auth], security: [{}, { appToken: [] }], responses: *answers }
  - &member { tags: [auth], security: [{ appToken: [] }], responses: *answers }

paths:
  /_allauth/app/v1/auth/signup:
    post:
      <<: *anyone
      operationId: auth_sign_up
      description: Sign up. Where the site sends mail, the answer is 401 until the address is verified.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/SignUpRequest" } } } }
  /_allauth/app/v1/auth/email/verify:
    post:
      <<: *anyone
      operationId: auth_verify
      description: Verify an address. With the token from signing up, this also signs in.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/KeyRequest" } } } }
  /_allauth/app/v1/auth/login:
    post:
      <<: *anyone
      operationId: auth_sign_in
      description: Sign in. A token lasts until it has gone unused for 90 days.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/SignInRequest" } } } }
  /_allauth/app/v1/auth/session:
    get:
      <<: *member
      operationId: auth_check
      description: Whether the token is good.
    delete:
      <<: *member
      operationId: auth_sign_out
      description: End this token. The answer is 401.
  /_allauth/app/v1/auth/password/request:
    post:
      <<: *anyone
      operationId: auth_request_reset
      description: Mail a link for resetting the password.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/EmailRequest" } } } }
      responses:
        <<: *answers
        "200":
          description: Sent. The answer is the same for an unknown address.
          content: { application/json: { schema: { $ref: "#/components/schemas/Acknowledged" } } }
        "409": { <<: *error, description: This site sends no mail. Its admin issues the link. }
  /_allauth/app/v1/auth/password/reset:
    post:
      <<: *anyone
      operationId: auth_reset
      description: Set a new password, which ends every token. The answer is 401, so sign in next.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/ResetRequest" } } } }
  /_allauth/app/v1/account/password/change:
    post:
      <<: *member
      operationId: auth_change_password
      description: Change the password, which ends every other token. Keep the new one in the answer.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/PasswordChangeRequest" } } } }
  /_allauth/app/v1/auth/sessions:
    get:
      <<: *member
      operationId: auth_devices
      description: List the member's devices.
      responses: { <<: *answers, "200": *devices }
    delete:
      <<: *member
      operationId: auth_revoke
      description: Sign some devices out.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/RevokeRequest" } } } }
      responses: { <<: *answers, "200": *devices }
